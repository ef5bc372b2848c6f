"""The tracker's hand-set numbers. Lengths are in die widths, times in seconds and evidence in log odds."""

DICE = 6

# Frames
BUSY_GAP, IDLE_GAP = 0.06, 0.15  # least time between the frames looked at
LINGER = 0.7  # frames are followed for this long after the picture last changed
UNSEEN_GAP = 0.4  # a longer gap between frames could hide a hand
WAKING = 4.0  # a camera may take this long to find its focus
HISTORY = 4.0

# The picture, as changes in the logarithm of its light
MOVED = 0.11
HUE = 1.3  # how much more a change of hue counts, since skin can be as light as wood
ROLLED = 0.24  # a rolling die changes it more sharply than a passing shadow
DARK = 16  # the level out of 255 that a usable picture's brightest parts pass
LIGHT_CHANGING = 0.12  # of the whole picture, from one frame to the next
HAND_AREA = 4.0  # the least, in squares of a die
SETTLES, HAND_RESTS = 0.7, 5.0  # after lying still so long, a thing counts as table; and one that reaches in

# Tracks
SAME_PLACE = 0.3  # the same face within this distance is the same die
JITTER = 0.12  # by which two clear views of a die that has not moved may differ
UNDER_A_HAND = 0.5
NEAR = 3.0
REST = 0.12
BLINK = 0.3  # for which a die in plain view may go unread
GLIMPSE = 0.45  # too short a time to be sure that a die had stopped
ARM_BEFORE = 1.2  # how long before they rest the arm that threw them may have been seen
FAINTEST = -3.0  # a find that can begin a track
SURE = 2.2
LOOKS_KEPT, LOOKS_ALIKE = 7, 0.75  # the best looks at a die, and how much poorer than its best a look may be
THIRD_CHOICE = 2.0  # against a value that is not even the runner-up
LOOKS_ADD = 1.5  # frames of one die err alike, so however many there are, they count as this many

# Reporting
WAIT_FOR_DOUBT = 0.6  # for a doubtful die to become clear, or a hand to uncover more
WAIT_FOR_DIE = 1.5  # for one that is still spinning
REMINDERS = (6.0, 25.0)  # a table that stays as it is, is reported again after these times
MOST_LEFT = 9  # dice that are remembered once they are out of sight
