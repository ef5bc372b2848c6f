"""Every number that the tracker uses. Lengths are in die widths, times in seconds and evidence in log odds."""

DICE = 6

# Frames
BUSY_GAP, IDLE_GAP = 0.06, 0.15  # least time between the frames looked at
LINGER = 0.7  # frames are read for this long after the picture last changed
SEARCH_GAP = 5.0  # with no die in sight, before dice of any size are looked for again
UNSEEN_GAP = 0.4  # a longer gap between frames could hide a hand
HISTORY, LONG_AGO = 2.5, 99.0

# The picture, as changes in the logarithm of its light
MOVED = 0.11
HUE = 1.3  # how much more a change of hue counts, since skin can be as light as wood
ROLLED = 0.24  # a rolling die changes it more sharply than a passing shadow
DARK = 16  # the level out of 255 that a usable picture's brightest parts pass
LIGHT_CHANGING = 0.12  # of the whole picture, from one frame to the next
COVER_AREA = 4.0  # in squares of a die
SETTLES = 0.7  # whatever lies still for this long counts as the table

# Tracks
STILL = 0.12  # how far a die may seem to drift while it comes to rest
SAME_PLACE = 0.35
VERY_PLACE, JUST_GONE, NEVER_LEFT = 0.15, 2.2, -2.5  # a die that is back so exactly and so soon hardly tumbled
REST = 0.19
BLINK = 0.25  # for which a die may go unread
RUN_UP = 0.45  # before it stopped, in which a thrown die is seen moving
REACH = 3.0  # and from how far
ARM_BEFORE = 1.2  # how long before they rest the arm that threw them may have been seen
FAINTEST = -3.0  # a find that can begin a track
IN_PASSING = -0.2  # the most for a die that was only glimpsed, while others were still on their way
SURE = 2.2
LOOKS_KEPT, LOOKS_ALIKE = 7, 0.75  # the best looks at a die, and how much poorer than its best a look may be
THIRD_CHOICE = 2.0  # against a value that is not even the runner-up
LOOKS_ADD = 1.5  # frames of one die err alike, so however many there are, they count as this many

# Colour, as the log odds of red
COLOURS_KEPT, ENOUGH_FOR_PLAIN = 30, 4  # dice
SURE_OF_COLOUR, SURELY_PLAIN = 1.4, -5.0
AS_THE_REST, REDDER = 2.0, 4.0  # over the set's plain pips

# Reporting
WAIT_FOR_DOUBT = 0.6  # for a doubtful die to become clear, or a hand to uncover more
WAIT_FOR_DIE = 1.5  # for one that is still spinning
REMINDERS = (6.0, 25.0)  # a table that stays as it is, is reported again after these times

# The evidence that a die tumbled: a constant, then a weight for each sign in `arrival.signs`. See docs/tracking.md.
TUMBLED = (-2.7, 0.9, 1.6, 2.6, 1.0, 0.8)
MOST_TUMBLED = 4.0
FACE_CHANGED, FACE_KEPT = 1.0, 1.0  # for a throw and against it, where there is no game to go by
