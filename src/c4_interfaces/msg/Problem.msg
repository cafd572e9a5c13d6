# Something that is wrong. An empty code means that nothing is.
# These are the codes that one node compares with what another says. docs/play.md and docs/rig.md explain them.
string STARTING="starting"
string BUSY="busy"
# The arm's
string STALE="stale"
string BAD_MOVE="bad_move"
string BAD_COUNT="bad_count"
string DISARMED="disarmed"
string STOPPED="stopped"
string NOT_STOPPED="not_stopped"
string CANCELLED="cancelled"
string GAME_SILENT="game_silent"
string DISPENSER_EMPTY="dispenser_empty"
string GRIPPER_EMPTY="gripper_empty"
string UNSAFE_PATH="unsafe_path"
string DRIVER_FAULT="driver_fault"
string MOVE_BY_HAND="move_by_hand"
string JOURNAL_UNWRITABLE="journal_unwritable"
# The guard's
string HAND="hand"
string OBSTACLE="obstacle"
# The game's
string CAMERA_MISSING="camera_missing"
string VISION_SILENT="vision_silent"
string NEED_HELP="need_help"

string code           # a stable name for programs, such as dispenser_empty
string text           # what to do, in English
uint8[] cells         # the cells concerned, as indices into Board.cells
Sentence[] sentences  # the same as the text, for any language; a node of your own may leave them out
