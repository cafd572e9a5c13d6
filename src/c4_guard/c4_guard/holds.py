"""The reasons for which the guard holds the arm."""

from c4_interfaces.msg import Problem as Code
from c4_language import Problem, say

STAYS = 10.0  # s after which a person is asked whether it is a hand at all

HAND = Problem(Code.HAND, say("guard-hand"))
OBSTACLE = Problem(Code.OBSTACLE, say("guard-obstacle"))
STARTING = Problem(Code.STARTING, say("guard-starting"))
COVERED = Problem("camera_dark", say("guard-covered"))
FROZEN = Problem("camera_frozen", say("guard-frozen"))
NO_PICTURES = Problem(Code.CAMERA_MISSING, say("guard-no-pictures"))
NO_JOINTS = Problem("no_joint_states", say("guard-no-joints"))
NO_VISION = Problem(Code.VISION_SILENT, say("guard-no-vision"))
