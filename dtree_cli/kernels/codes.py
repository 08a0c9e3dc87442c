"""The numbers that kernels and core agree on. setup.py hands them to the compiler as a C enum."""

NONE = -1  # in place of any index

# Codes in a nominal column or the class, beside the positions of values.
MISSING = -1
UNSEEN = -2  # a value that the schema lacks; only in rows to predict

# The kinds of test.
LEAF = 0
THRESHOLD = 1  # branch 0 is <= threshold, branch 1 is above; under `--missing value` a third takes gaps
EACH_VALUE = 2  # one value a branch
ONE_VALUE = 3  # branch 0 is one value, branch 1 any other
SUBSET = 4  # two groups of values

BLEND = -1  # in place of a branch: the row is divided among the branches by their weight
NO_CLASS = -1  # the label of a leaf that predicts nothing (`--empty-branches null`)

# Measures of impurity.
ENTROPY = 0
GINI = 1
ERROR = 2

# What the search does with a gap.
FRACTIONAL = 0
COMMON = 1
COMMON_AT_NODE = 2
OWN_VALUE = 3

# Rules for ties. A vote may also go to a class, given by its label.
FIRST = -1
LAST = -2
PARENT = -3
LAST_BIT = -4  # as in Weka's Id3

# Whether a candidate could win: see core/record.py.
COMPETES = 0
ONE_BRANCH = 1
SMALL_BRANCHES = 2
GAINS_NOTHING = 3
BELOW_AVERAGE = 4

# Why a node has its test, or has none: see core/record.py.
BEST_SCORE = 0
FORCED_ROOT = 1
ZERO_GAIN_SPLIT = 2
EMPTY = 3
PURE = 4
TOO_FEW_ROWS = 5
MAX_DEPTH = 6
IDENTICAL_ROWS = 7
NO_VALID_TEST = 8
NO_GAIN = 9
BELOW_MIN_GAIN = 10
CHI_SQUARE = 11
PRE_PRUNED = 12
COLLAPSED = 13
PRUNED = 14

# An entry packs three numbers into 64 bits:  | rank: 26 | label: 11 | row: 26 |
ROW_MASK = (1 << 26) - 1
LABEL_SHIFT = 26
LABEL_MASK = (1 << 11) - 1
RANK_SHIFT = 37

# The table of logarithms has at least so many, so that the weights of a small node can be scaled up.
FEWEST_LOGS = 1024
