// The methods in plain words: shown in About, and printed under each view's report.

export const DISCLAIMER =
  "Youden supports clinical judgement and does not replace it. It is not a certified medical device.";

export const METHODS = {
  bedside: [
    "After a result",
    "The odds of disease before the test are multiplied by the result's likelihood ratio (Bayes' rule). The ratio's 95% interval goes through the same sum; your pre-test probability is taken as exact. Where a study has an empty cell, the answer is the interval's limit and never a certainty. " +
      "Intervals are score intervals: Wilson's for proportions, Mee's for J and Koopman's for likelihood ratios. A test beats chance when a one-sided score test at 5% shows that J, sensitivity + specificity − 1, is above zero; a sparse table must also pass Fisher's mid-p test. " +
      "Chained results assume that the tests err independently, and the range beside them holds under any dependence.",
  ],
  compare: [
    "Comparing tests",
    "Each test is first checked against chance. The difference in J has a two-sided score test and a 95% interval, for separate or for paired patients. Where the overlap is unreported, the result holds for every overlap that the tables allow. Many comparisons are adjusted by Holm's method. " +
      "“No difference shown” does not mean equal. Study sizes use Wilson's interval, or the score test's power checked by simulation.",
  ],
  cutoff: [
    "Choosing a cut-off",
    "A cut-off is an observed value. The AUC counts ties as half, with DeLong's standard error and a 95% interval on the logit scale. A marker beats chance by the one-sided Kolmogorov-Smirnov test, which allows for searching every cut-off, with Holm's adjustment across markers. " +
      "Each chosen cut-off is chosen again in seeded bootstrap resamples, and scored on the patients that each resample left out.",
  ],
  learn: [
    "Simulations",
    "They run on this device from the seed shown, so the same seed gives the same picture.",
  ],
} satisfies Record<string, [title: string, text: string]>;
