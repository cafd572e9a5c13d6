"""c4 with this package's vision and brain. Other arguments, such as opponent:=easy, reach game.launch.py."""

from launch import LaunchDescription
from launch.actions import IncludeLaunchDescription
from launch.substitutions import LaunchConfiguration, PathJoinSubstitution
from launch_ros.actions import Node
from launch_ros.substitutions import FindPackageShare


def generate_launch_description() -> LaunchDescription:
    ours = [
        Node(
            package="c4_example",
            executable=name,
            namespace=LaunchConfiguration("namespace", default=""),
            parameters=[{"use_sim_time": LaunchConfiguration("use_sim_time", default="false")}],
            output="screen",
        )
        for name in ("vision", "brain")
    ]
    game = PathJoinSubstitution([FindPackageShare("c4_bringup"), "launch", "game.launch.py"])
    return LaunchDescription([*ours, IncludeLaunchDescription(game, launch_arguments=[("nodes", "-brain,-vision")])])
