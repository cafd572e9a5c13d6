# Whether the arm may move. Sent when it changes, and repeated as a heartbeat: the guard's silence holds the arm too.
std_msgs/Header header  # of the newest picture that was judged
bool clear
Problem problem         # why the arm is held
