//! Weighted means of several quantities, with the covariance of their errors.

/// With fewer samples than this, a quantity that never varied is not taken for a constant.
const FEWEST_FOR_A_CONSTANT: usize = 40;
/// The variance of the unknown constant in a set of observations.
const OFFSET_VARIANCE: f64 = 1e6;

/// The weighted mean of `values`. It is exact if they never vary.
pub fn mean(values: impl Iterator<Item = f64>, weights: &[f64]) -> f64 {
    let mut values = values.peekable();
    let first = values.peek().copied().unwrap_or_default();
    let sum: f64 = values.zip(weights).map(|(value, weight)| (value - first) * weight).sum();
    first + sum / weights.iter().sum::<f64>()
}

/// How many samples of equal weight would be as precise.
pub fn effective_count(weights: &[f64]) -> f64 {
    let sum: f64 = weights.iter().sum();
    sum * sum / weights.iter().map(|weight| weight * weight).sum::<f64>()
}

/// A value with its standard error.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Uncertain {
    pub mean: f64,
    pub error: f64,
}

/// A measurement of a weighted sum of two quantities, up to a constant that is common to a set.
pub struct Observation {
    /// The number of each quantity, with its weight.
    pub terms: [(usize, f64); 2],
    pub value: f64,
    pub variance: f64,
}

/// The means of some quantities that were measured on the same samples.
#[derive(Clone, Debug)]
pub struct JointEstimate {
    means: Vec<f64>,
    covariance: Vec<Vec<f64>>,
    /// How many standard errors a 95% interval reaches either way.
    pub errors_in_95: f64,
}

impl JointEstimate {
    /// From every case that there is, so with no error.
    pub fn exact(columns: &[Vec<f64>], weights: &[f64]) -> Self {
        let means = columns.iter().map(|column| mean(column.iter().copied(), weights)).collect();
        Self { means, covariance: vec![vec![0.0; columns.len()]; columns.len()], errors_in_95: 0.0 }
    }

    /// From samples. They say nothing of a rare case that is unlike them all, so each quantity is
    /// allowed one more sample that is off by its `outlier`. Identical quantities share theirs.
    pub fn sampled(columns: &[Vec<f64>], weights: &[f64], outlier: impl Fn(usize) -> f64) -> Self {
        let Self { means, mut covariance, .. } = Self::exact(columns, weights);
        let (count, squares) = (effective_count(weights), dot(weights, weights));
        let freedom = (count - 1.0).max(1.0);
        let deviations: Vec<Vec<_>> = (columns.iter().zip(&means))
            .map(|(column, mean)| column.iter().zip(weights).map(|(x, w)| (x - mean) * w).collect())
            .collect();
        for (row, own) in deviations.iter().enumerate() {
            let may_vary = weights.len() < FEWEST_FOR_A_CONSTANT || own.iter().any(|&x| x != 0.0);
            for (column, other) in deviations[..=row].iter().enumerate() {
                let is_shared = may_vary && columns[row] == columns[column];
                let rare = f64::from(is_shared) * outlier(row) * outlier(column) / (count * count);
                let both = dot(own, other) / squares / freedom + rare;
                (covariance[row][column], covariance[column][row]) = (both, both);
            }
        }
        // Student's quantile, by a series that is within 2% from two degrees of freedom up.
        let series = [1.59, 2.556, 2.823, 2.372, 1.959_963_984_540_054];
        let errors_in_95 = series.iter().fold(0.0, |sum, term| sum / freedom + term);
        Self { means, covariance, errors_in_95 }
    }

    /// Takes in independent observations, each by its precision. A mean with no error stays.
    pub fn observe(&mut self, observations: impl Iterator<Item = Observation>) {
        let offset = self.means.len();
        self.means.push(0.0);
        self.covariance.iter_mut().for_each(|row| row.push(0.0));
        self.covariance.push([vec![0.0; offset], vec![OFFSET_VARIANCE]].concat());
        for Observation { terms: [one, other], value, variance } in observations {
            let measure =
                |values: &[f64]| one.1 * values[one.0] + other.1 * values[other.0] - values[offset];
            let cross: Vec<_> = self.covariance.iter().map(|row| measure(row)).collect();
            let (total, surprise) = (measure(&cross) + variance, value - measure(&self.means));
            for (row, &own) in cross.iter().enumerate() {
                self.means[row] += own * surprise / total;
                for (cell, other) in self.covariance[row].iter_mut().zip(&cross) {
                    *cell -= own * other / total;
                }
            }
        }
    }

    /// One quantity.
    pub fn of(&self, one: usize) -> Uncertain {
        Uncertain { mean: self.means[one], error: self.covariance[one][one].max(0.0).sqrt() }
    }

    /// How much one quantity exceeds another.
    pub fn gap(&self, one: usize, other: usize) -> Uncertain {
        let cell = |row: usize, column: usize| self.covariance[row][column];
        let variance = cell(one, one) + cell(other, other) - 2.0 * cell(one, other);
        Uncertain { mean: self.means[one] - self.means[other], error: variance.max(0.0).sqrt() }
    }

    /// The mean, and the two ends of its 95% interval.
    pub fn interval(&self, Uncertain { mean, error }: Uncertain) -> [f64; 3] {
        [mean, mean - self.errors_in_95 * error, mean + self.errors_in_95 * error]
    }
}

fn dot(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).map(|(x, y)| x * y).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equal_weights_give_students_interval() {
        let estimate =
            JointEstimate::sampled(&[(0..11).map(f64::from).collect()], &[1.0; 11], |_| 0.0);
        let [mean, _, high] = estimate.interval(estimate.of(0));
        assert_eq!(mean, 5.0);
        assert!((high - 5.0 - 2.228).abs() < 0.002);
    }

    #[test]
    fn each_source_counts_by_its_precision() {
        let gap_with = |variance| {
            let columns = [(0..11).map(f64::from).collect(), vec![0.0; 11]];
            let mut estimate = JointEstimate::sampled(&columns, &[1.0; 11], |_| 0.0);
            let observe = |one| Observation { terms: [(one, 1.0), (0, 0.0)], value: 9.0, variance };
            estimate.observe((0..2).map(observe));
            assert_eq!(estimate.of(1), Uncertain::default());
            estimate.gap(0, 1).mean
        };
        for (variance, expected) in [(1e-4, 0.0), (0.5, 2.5), (1e4, 5.0)] {
            assert!((gap_with(variance) - expected).abs() < 0.01, "{variance}");
        }
    }
}
