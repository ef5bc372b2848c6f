"""Every number that the referee uses. A cost is the log odds against something, and a chance is from 0 to 1."""

# The stories
KEPT_WITHIN, MOST_STORIES = 10.0, 16
ASK_WITHIN = 2.5  # a story this close to the best is worth a question, if it differs in a score or a player
DIE_IN_DOUBT = 3.2  # the same, where it only reads a die's value otherwise: later play seldom settles that
STAYS_ASKED_WITHIN = 4.5  # once it has been asked about
OFFER_WITHIN = 7.0  # and this close, it is one of the answers
ASK_AFTER_MOVES, ASK_AFTER_MOVES_WITH_SIDES_UNKNOWN, ASK_AFTER_SECONDS = 1, 4, 20.0  # until then, play may settle it
SETTLED_AFTER_MOVES = 8  # a rival that parted longer ago is let go, and any question about it stays open
AFTER_THE_END_SECONDS = 60.0  # in which the camera's last farkle or bank may turn out to be something else
WINNING_BANK_SECONDS, LOSING_BANK_SECONDS = 10.0, 20.0  # with no throw, before the game's last bank is concluded

# Dice that are handled
HANDLING = 0.7  # times the root of their number
FACE_KEPT, DROPPED = 0.8, 0.01  # the chances that a handled die shows the same face, and that it tumbles
HANDLED_AWAY = 0.06  # the chance that they first leave the picture, hand and all, as thrown dice mostly do
HANDED_OVER = (3.5, 3.0, 2.3)  # in a heap with any faces up, by how often that has happened here
HEAP_AS_SHAKEN = 0.88  # however long it was out of sight
WITH_A_THROW, BEFORE_A_THROW = 5.0, 1.5  # for each die that is put down as others are thrown, or only shows then

# Dice that are thrown
ERR_TOGETHER = 0.3  # the dice of one throw share their signs of motion, so the sum is divided by this power of them
LEAST_UNROLLED = 0.01  # the share of throws that show no rolling, where all the others have
COVERED_SECONDS, HANDLED_COVERED = 0.55, 0.5  # a place that was hidden for this long; the chance of it in handling
TOGETHER_SECONDS, EACH_SECOND_APART = 1.2, 2.0
NOT_LIFTED, SHAKEN, SHAKEN_SECONDS = 4.0, -2.0, 2.2  # by how long its dice had been out of sight
IN_HAND_SECONDS = 0.15  # a die that left later than this before the new ones came is none of them
SHORT, SHORT_AND_LEFT, WAITED_IN_VAIN = 2.5, 4.0, 3.0  # part of a throw; then picked up; then nothing more for a while
SHORT_WAIT_SECONDS = 5.0
ON_ACCOUNT = 1.0  # paid by part of a throw for the keep or bank before it, which is known only once it is whole
LANDS_AS_BEFORE = 3.5  # in the very place of a die that had just gone out of sight, and with its face
THROWN_AGAIN, LEANING_THROWN_AGAIN = 3.5, 1.5
THIRD_CHOICE, WORTH_TELLING = 2.0, 5.0  # a value that is not the runner-up; the most that another face may cost
RED_ALREADY_KEPT = 4.0
VOUCHED = 99.0  # the margin of a die that a person has confirmed

# Kept dice
ONE_TOO_MANY, OTHER_FACE, OTHER_FACE_COVERED = 5.0, 4.5, 1.5
LESSER_KEEP, NOT_THE_BEST_OF_THAT_MANY = 1.0, 3.0
SEEN_SET_ASIDE = 2.0  # off the second of those, where the kept dice are in view
LEARNING = 0.35  # how far one throw moves what is known of a habit

# How people play
BANKS_FROM = (150, 200, 350, 700, 1500, 1800)  # the points at which half of them bank, with 1 to 6 dice left
LEAST_BANKING, MOST_BANKING, BANKS_HOT_DICE = 0.15, 0.8, (0.1, 0.3)
TAKES_STAKES = 0.35
GIVES_UP, GIVES_UP_HOT_DICE = 2.0, 6.0
STAKES_WITH_NO_SIDE = 3.0  # where nothing shows who threw, people are told to tap their banks
WRONG_COUNT = 8.0
MISSED, MISSED_UNSEEN = 10.0, 1.5  # a farkle that the camera did not see
UNSEEN_SECONDS = 0.9  # enough to hide a throw
SEEN_TO_ROLL = 2.0  # the odds of a tumble, above which dice did not merely turn up

# Sides
SIDE_SPREAD, ONE_SIDE = 0.35, 0.5  # radians
SIDES_KEPT = 4
ODD_SIDE, MOVED_SEATS = 4.5, 5.0  # one throw from elsewhere; the players or the camera have moved
SHARES_A_SIDE = 0.15
MOST_FOR_A_SIDE = 2.0  # that the right side can take off
