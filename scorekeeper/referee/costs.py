"""The referee's hand-set numbers: how many stories it keeps, when it asks, and the scales of its features.

A cost is the log odds against something. The weights of the features are fitted, and lie in `weights.json`.
"""

# The stories
KEPT_WITHIN, MOST_STORIES = 10.0, 16
MOST_GAINED = 3.0  # that the game and the side can take off what a throw costs by its dice
ASK_WITHIN = 2.5  # a story this close to the best is worth a question, if it differs in a score or a player
STAYS_ASKED_WITHIN = 4.5  # once it has been asked about
OFFER_WITHIN = 7.0  # and this close, it is one of the answers
ASK_AFTER_MOVES, ASK_AFTER_MOVES_WITH_SIDES_UNKNOWN, ASK_AFTER_SECONDS = 1, 4, 20.0  # until then, play may settle it
SETTLED_AFTER_MOVES = 8  # a rival that parted longer ago is let go, and any question about it stays open
AFTER_THE_END_SECONDS = 60.0  # in which the camera's last farkle or bank may turn out to be something else
WINNING_BANK_SECONDS, LOSING_BANK_SECONDS = 10.0, 20.0  # with no throw, before the game's last bank is concluded

# Readings, as log odds
DOUBTFUL, WORTH_TELLING = 3.2, 6.0  # margins under which a die is marked in a question, and is also read otherwise
SURELY_A_DIE = 1.1
SEEN_TO_ROLL = 2.0  # the odds of a tumble, above which dice did not merely turn up
VOUCHED = 99.0  # the margin of a die that a person has confirmed

# Scales
TOGETHER_SECONDS = 1.2  # within which the dice of one throw stop
SHAKE_SECONDS = 2.2
SHORT_WAIT_SECONDS = 5.0  # for the rest of a throw
UNSEEN_SECONDS = 0.9  # enough to hide a throw
SAME_PLACE, BESIDE, NEAR = 0.3, 1.3, 3.0  # die widths
FEW_THROWS = 6  # that say little of how often a thing happens at this table
MOST_SELDOM = 1.2  # as a logarithm: the short games that the weights are fitted to show no more
LEARNING = 0.35  # how far one throw moves what is known of the table
SIDE_SPREAD, SIDES_KEPT = 0.35, 4  # radians; throws
STRAY_SIDES = 0.15  # the share of throws whose bearing says nothing of who threw

# How people play, as chances
BANKS_FROM = (150, 200, 350, 700, 1500, 1800)  # the points at which half of them bank, with 1 to 6 dice left
LEAST_BANKING, MOST_BANKING, BANKS_HOT_DICE = 0.15, 0.8, (0.1, 0.3)
TAKES_STAKES = 0.35
