# Where the arm may go at the present board: the smallest convex solid around some points. Latched.
std_msgs/Header header  # its frame is the arm's base link
float32[] points        # x, y and z of each in turn, in metres
