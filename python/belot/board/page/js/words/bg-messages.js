// The server's errors and warnings in Bulgarian: a sentence for each kind of `errors.Message`.

import { SUITS, decimal, pair, percent, rankOf, signed } from "../notation.js";
import bg from "./bg.js";

const MOST_LISTED = 8;
const INVALID = "в адреса или във формуляра има невалидна стойност";
const DUTIES = { follow: "да отговори на боята", raise: "да качи", trump: "да цака", "over-trump": "да надцака" };
const CHOICES = {
  "a seat": "Север, Изток, Юг или Запад",
  "a team": "СЮ или ИЗ",
  "a strain": "спатия, каро, купа, пика, без коз или всичко коз",
  "a preset": "основни или официални",
  "a call": "пас, спатия, каро, купа, пика, без коз, всичко коз, контра или реконтра",
};

const FILE_ERRORS = {
  EACCES: "няма право за писане в папката",
  EROFS: "папката е само за четене",
  ENOSPC: "няма място на диска",
  ENOENT: "файлът или папката вече не съществува",
};

const all = (items) => new Intl.ListFormat("bg").format(items);
const any = (items) => new Intl.ListFormat("bg", { type: "disjunction" }).format(items);
const number = (count) => count.toLocaleString("bg");
const quoted = (text) => `„${text.slice(1, -1)}“`;
const sign = (card) => rankOf(card) + SUITS[card[1]];
const bid = (call) => bg.calls[call].toLowerCase();
const counted = (count) => `${count} ${count === 1 ? "карта" : "карти"}`;
const some = (cards) => (cards.length > MOST_LISTED ? counted(cards.length) : all(cards.map(sign)));
const { seats } = bg;
const named = (move) => (move in bg.calls ? bid(move) : sign(move));
const sentence = (text) => `${text[0].toUpperCase()}${text.slice(1)}.`;

export default {
  // Where the error is
  several: ({ causes }) => causes.join("; "),
  at_line: ({ file, line, cause }) => `${file}, ред ${line}: ${cause}`,
  in_hand: ({ seat, cause }) => `в ръката на ${seats[seat]} ${cause}`,
  in_trick: ({ trick, cause }) => `взятка ${trick}: ${cause}`,
  on_turn: ({ seat, cause }) => `на ход е ${seats[seat]}, но ${cause}`,

  // Text that cannot be read
  unreadable: ({ text, cause }) => `${quoted(text)} не се разчита: ${cause}`,
  ambiguous: ({ text }) => `${quoted(text)} може да значи различни неща; напишете цялата дума`,
  choices: ({ what }) => `напишете ${CHOICES[what]}`,
  not_cards: ({ text }) => `${quoted(text)} не е карта; картите са 7 8 9 10 J Q K A с боя, например J♥ или вале купа`,
  not_a_kind: ({ text }) => `${quoted(text)} не е анонс; напишете терца, петдесет, сто или каре`,
  not_a_tag: ({ text }) => `${quoted(text)} не е етикет като [Dealer "W"]; коментарите започват с #`,
  no_tag: ({ tag }) => `раздаването, което започва тук, няма етикет ${tag}`,
  no_deals: () => "не се намери раздаване",
  card_form: ({ number: place }) => `${place ? `карта № ${place}` : "картата"} трябва да е със стойност и боя, например J♥ или вале купа`,
  hand_form: () => "картите се пишат като AJ9.K.AT.87 или ♠AJ9 ♥K ♦A10 ♣87",
  dotted_form: () => "трябват четири бои с три точки между тях (пики.купи.кари.спатии), например AJ9.K.AT.87",
  deal_form: () => "започнете с играча, например Север: AJ9.K.AT.87",
  declared_form: () => "започнете с играча, например Запад: терца",
  totals_form: () => "напишете две числа, първо това на Север-Юг, например 140:120",
  kind_form: () => "напишете само анонса или и най-силната му карта, например терца до дама купа или каре попове",
  only_kind: () => "добавете най-силната карта на анонса, например терца до дама купа или каре попове",
  wrong_value: ({ name }) => (name.includes(" ") ? INVALID : `„${name}“ не може да има такава стойност`),
  number_form: () => "напишете цяло число",

  // Files
  format: () => "файлът не е текст или таблица, която се отваря; запишете го като текст, CSV или .xlsx",
  encoding: () => "текстът оттук нататък е повреден; запишете файла в UTF-8",
  version: ({ version }) => `записът е във версия ${version} на формата, която това издание не чете`,
  large_workbook: () => "таблицата е твърде голяма; изтрийте далечните клетки или я запишете като CSV",
  large_round: () => "раздаването или играта има твърде много етикети, редове или коментари",
  unclosed: ({ mark }) => `липсва затварящо ${mark}`,
  twice: ({ name }) => `${name} се повтаря`,
  which_round: ({ tag }) => `${tag} може да е към горното или към долното раздаване; оставете празни редове само между раздаванията`,
  misspelt: ({ text, tag }) => `${quoted(text)} прилича на ${tag}; поправете името или го сложете в кавички, ако е свободен текст`,
  disagrees: ({ tag, text }) => `останалото в раздаването не потвърждава ${tag} ${quoted(text)}`,
  stray: ({ text }) => `${quoted(text)} прилича на резултат или карти; ако е заглавие, започнете го с #`,
  not_a_rule: ({ text }) => `няма правило ${quoted(text)}`,
  other_totals: ({ ns, ew }) => `преди това раздаване мачът е ${ns}:${ew}; за нов мач добавете „нов мач“ към Общо или заглавие като „Игра 2“`,
  tally_form: () => "напишете играта, кой я обявява и точките, първо на Север-Юг, например купа от Изток, 76:86",
  no_declarer: ({ points }) => `${points} може да са броени точки, а за тях трябват играта и обявилият; ако са записани за едно раздаване, добавете „записани“`,
  written_or_counted: ({ points }) => `${points} може да са записани или броени точки; добавете „записани“ или „броени“`,
  never_written: ({ points }) => `от такова раздаване не може да се запише ${points}`,

  // Lists and score sheets
  open_quote: () => "кавичките на реда не са затворени",
  no_cards: ({ column }) => `в колона ${column} няма карти; коментарите започват с # и интервал`,
  many_columns: () => "раздавания има в няколко колони; озаглавете само една от тях „Раздаване“",
  unnamed_seat: ({ text }) => `ако ${quoted(text)} е на ход, озаглавете колоната „На ход“; иначе ѝ дайте друго заглавие`,
  row_length: () => "числата на реда са повече или по-малко от колоните",
  not_points: ({ text }) => `под отбора трябва да има цяло число, а не ${quoted(text)}`,
  wrong_total: ({ ns, ew }) => `сборът на горните редове е ${ns}:${ew}`,
  extra_points: () => "ако премиите се добавят към точките на отбора, напишете ги като сбор, например 10+2; иначе махнете колоната",
  sum_or_deal: () => "редът може да е раздаване или сбор на горните; ако е сбор, напишете до него „Общо“",
  running_or_not: () => "редовете може да са точки за всяко раздаване или натрупан сбор; добавете ред „Общо“",
  bad_rise: () => "редовете приличат на натрупан сбор, но този не следва от горния",

  // Hands
  card_twice: ({ card }) => `${sign(card)} се повтаря`,
  seat_twice: ({ seat }) => `${seats[seat]} се повтаря`,
  shared_cards: ({ cards, seats: [one, other] }) => `${some(cards)} ${cards.length > 1 ? "са" : "е"} и у ${seats[one]}, и у ${seats[other]}`,
  missing_cards: ({ cards }) => `${cards.length > 1 ? "липсват" : "липсва"} ${some(cards)}`,
  too_many_cards: ({ count }) => `има ${counted(count)}, а може да са най-много 8`,
  wrong_sizes: ({ sizes, size }) => `${all(Object.entries(sizes).map(([seat, count]) => `${seats[seat]} има ${counted(count)}`))} вместо ${size}`,
  hand_size: ({ count, size }) => `ръката е от ${counted(count)}, а в този момент трябва да е от ${size}, заедно с изиграните`,
  wrong_five: ({ seat }) => `картите, с които наддава ${seats[seat]}, трябва да са пет от осемте в ръката`,
  pattern_form: ({ text }) => `${quoted(text)} не се разчита: напишете картите като J9x.Ax.. или ♠J9x ♥Ax`,
  too_many_x: ({ suit, count, left }) => `в ръцете има ${count} x от ${bid(suit)}, а свободните карти от боята са ${left}`,
  turn_not_known: ({ seat }) => `на ход е ${seats[seat]}, затова трябват и осемте карти на тази ръка`,
  cannot_play: ({ seat, card }) => `при тези ръце ${seats[seat]} не може да играе ${sign(card)}`,
  too_few_hands: () => "трябват ръцете на четиримата или поне на трима",
  no_fourth_hand: ({ seat, cause }) => `ръката на ${seats[seat]} липсва, а другите не я определят: ${cause}`,

  // Calls and cards
  auction_over: ({ call }) => `не може да се обяви ${bid(call)}: наддаването е свършило`,
  illegal_call: ({ seat, call, legal }) => `${seats[seat]} не може да обяви ${bid(call)}, а само ${any(legal.map(bid))}`,
  no_contract: () => "не може да има карти и анонси, преди наддаването да завърши с игра",
  broken_duty: ({ seat, duty, legal, card }) => `${seats[seat]} трябва ${DUTIES[duty]} с ${any(legal.map(sign))} и не може да играе ${sign(card)}`,
  not_held: ({ seat, card }) => `на ход е ${seats[seat]}, а няма ${sign(card)}`,
  played_already: ({ card }) => `картата ${sign(card)} вече е изиграна`,
  own_card: ({ card }) => `${sign(card)} е във вашата ръка`,
  announced_card: ({ card }) => `${sign(card)} е в анонс на друг играч`,
  denied: ({ card, seat, duty, trick }) => `ако имаше ${sign(card)}, ${seats[seat]} трябваше ${DUTIES[duty]} във взятка ${trick}`,
  play_over: () => "всички карти вече са изиграни",
  false_claim: ({ trick }) => `картите не може да се свалят: противниците могат да вземат взятка ${trick}`,
  not_over: () => "раздаването не е завършено",
  no_deal: () => "няма раздаване, в което всичко това да е възможно",

  // Declarations and the score
  no_trumps: () => "на без коз няма анонси",
  declared_early: ({ seat }) => `${seats[seat]} още няма изиграна карта, а анонсите се казват с първата`,
  cannot_declare: ({ seat, cause }) => `${seats[seat]} не може да има такъв анонс${cause ? `: ${cause}` : ""}`,
  no_belot: ({ card }) => `с ${sign(card)} не може да е казан белот: казва се с първата от козовите поп и дама, и то не при чистене`,
  not_a_declaration: () => "анонс са три или повече поредни карти от една боя или каре от деветки нагоре",
  low_run: () => "поредица с тази дължина не може да завършва с толкова ниска карта",
  declared_twice: ({ seat }) => `анонсите на ${seats[seat]} имат обща карта или са части от една поредица`,
  no_quiet: () => "белот може да се премълчи само в козова боя, в която един играч има попа и дамата",
  capot_or_not: () => "тези точки са възможни със и без капо; добавете „капо“ или „без капо“",
  impossible_points: ({ points, strain }) => `${pair(points)} не е възможен резултат на ${bid(strain)}`,
  impossible_score: ({ points }) => `при тази игра не може да се запише ${pair(points)}`,
  unknown_hanging: () => "играта е висяща, но не личи колко точки висят; напишете преброените точки",
  other_rules: () => "правилата на раздаването не са тези на мача",
  other_hanging: ({ hanging }) => `от предишните раздавания в мача висят ${hanging} точки, а тук са дадени други`,
  match_won: ({ target }) => `при този резултат мачът до ${target} вече е свършил`,

  // The reasons of advice
  why_best: ({ move, value }) => sentence(`${named(move)} е най-добрият ход и носи ${signed(value, 1)}`),
  why_bluff: ({ move }) => sentence(`${named(move)} е блъф: партньорът би очаквал други карти`),
  why_gift: ({ move, better, takes }) =>
    `Тази взятка е ${takes ? "наша" : "загубена"}, а ${sign(better)} ${takes ? "носи повече" : "дава по-малко"} точки от равната по сила карта ${sign(move)}.`,
  why_dominated: ({ move, better }) => `При открити карти ${sign(better)} никога не е по-лош ход от ${sign(move)}, а може да е по-добър.`,
  why_match: ({ move, best, wins }) => `Шансът за мача е ${percent(wins[0], 1)} след ${named(move)} и ${percent(wins[1], 1)} след ${named(best)}.`,
  why_same: ({ move, best }) => sentence(`${named(move)} и ${named(best)} дават еднакъв резултат във всички пробни раздавания`),
  why_no_less: ({ move, best }) => sentence(`${named(move)} средно не носи по-малко от ${named(best)}`),
  why_loses: ({ move, best, condition, loss, always, ruffed, made }) => {
    const gap = `${always ? "" : "средно "}с ${decimal(loss, always ? 0 : 1)} по-малко от ${named(best)}`;
    const end = made === null ? "" : `, а играта е ${made ? "изкарана" : "вътре"}`;
    return sentence(`${condition ? `${condition}, ` : ""}${named(move)} ${ruffed ? "се цака и " : ""}носи ${gap}${end}`);
  },
  why_proved: ({ move, best, worse, deals, most, detail }) =>
    worse
      ? `${sign(move)} носи по-малко от ${sign(best)} в ${worse} от ${deals} възможни раздавания, най-много с ${most}. ${detail}`.trim()
      : `${sign(move)} е най-добрият ход във всички възможни раздавания (${deals}).`,
  sentences: ({ parts }) => parts.join(" "),
  no_moves: () => "Няма обяви и карти за разбор: за отчет трябват раздаванията и ходовете в тях.",
  if_void: ({ seat, suit, chance }) => `Ако ${seats[seat]} няма ${bid(suit)} (${percent(chance)})`,
  if_holds: ({ seat, card, chance }) => `Ако ${seats[seat]} има ${sign(card)} (${percent(chance)})`,

  // The board
  no_token: () => "Отворете адреса, който belot board изписа при пускането си.",
  invalid: () => INVALID,
  not_json: () => "данните в адреса са повредени",
  hand_unknown: () => "не всички карти на играча в този момент са известни",
  no_undo: () => "няма ход за връщане",
  no_match: () => "няма започнат мач",
  not_saved: ({ cause }) => `Мачът не можа да се запише (${cause}), затова е отпечатан в терминала.`,
  saved_as: ({ path }) => `Файлът е зает или в него не може да се пише, затова мачът се записва в ${path}.`,
  os_error: ({ code }) => FILE_ERRORS[code] ?? `файлът не може да се прочете или запише (${code})`,

  // Limits
  too_small: ({ least }) => `числото трябва да е поне ${number(least)}`,
  too_large: ({ most }) => `числото може да е най-много ${number(most)}`,
  too_long: ({ most }) => `текстът може да е най-много ${number(most)} знака`,
  too_many_bytes: ({ most }) => `наведнъж се приемат най-много ${number(most)} байта`,
  too_many_rounds: ({ most }) => `файлът може да има най-много ${number(most)} раздавания`,
};
