"""Values as text, HTML and JSON. Each is described once as `blocks`; `forms` renders it."""
