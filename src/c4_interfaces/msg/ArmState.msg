# The arm. Latched, sent when it changes, and repeated five times a second as its heartbeat.
string STOWING="stowing"
string FETCHING="fetching"
string CARRYING="carrying"
string RELEASING="releasing"
string POPPING="popping"
string RETRACTING="retracting"
string ASKING="asking"

std_msgs/Header header
string driver
string[] games         # the games that this rig has poses for
bool by_hand           # a person makes the robot's moves
bool armed
bool stopped           # a stop is latched until arm/reset
bool busy              # a goal is running
string phase           # of that goal, one of the above; empty if there is none
bool clear             # its measured position is outside the neutral area
bool holding           # a chip is in the gripper
uint8 chips_left       # in the dispenser and the gripper
uint8[] hidden_cells   # cells that the arm itself may now hide from the camera
Problem problem        # why it cannot take a goal
Problem request        # what it asks a person to do
bool guarded           # it obeys guard/state by itself
Problem held           # why the guard holds it. A goal waits, and then carries on
