rosbag2_bagfile_information:
  compression_format: ''
  compression_mode: ''
  custom_data:
    c4_format: '2'
  duration:
    nanoseconds: 4709999970
  files:
  - duration:
      nanoseconds: 4709999970
    message_count: 32
    path: 2023-11-14_221321_connect4-1.mcap
    starting_time:
      nanoseconds_since_epoch: 1700000000000000000
  message_count: 32
  relative_file_paths:
  - 2023-11-14_221321_connect4-1.mcap
  ros_distro: rosbags
  starting_time:
    nanoseconds_since_epoch: 1700000000000000000
  storage_identifier: mcap
  topics_with_message_count:
  - message_count: 12
    topic_metadata:
      name: /game/events
      offered_qos_profiles: "- avoid_ros_namespace_conventions: false\n  deadline:
        {nsec: 854775807, sec: 9223372036}\n  depth: 100\n  durability: 2\n  history:
        1\n  lifespan: {nsec: 854775807, sec: 9223372036}\n  liveliness: 1\n  liveliness_lease_duration:
        {nsec: 854775807, sec: 9223372036}\n  reliability: 1"
      serialization_format: cdr
      type: c4_interfaces/msg/GameEvent
      type_description_hash: 
        RIHS01_cbe5cef33d074e4bdb657ac7c1e104ee154245599c99d1bda56b39400e4df518
  - message_count: 10
    topic_metadata:
      name: /board
      offered_qos_profiles: "- avoid_ros_namespace_conventions: false\n  deadline:
        {nsec: 854775807, sec: 9223372036}\n  depth: 100\n  durability: 2\n  history:
        1\n  lifespan: {nsec: 854775807, sec: 9223372036}\n  liveliness: 1\n  liveliness_lease_duration:
        {nsec: 854775807, sec: 9223372036}\n  reliability: 1"
      serialization_format: cdr
      type: c4_interfaces/msg/BoardView
      type_description_hash: 
        RIHS01_24aa0ffec8f7da0265696813cc43adc5667b43b4aab058eee0d924a0773200da
  - message_count: 10
    topic_metadata:
      name: /camera/image_raw/compressed
      offered_qos_profiles: "- avoid_ros_namespace_conventions: false\n  deadline:
        {nsec: 854775807, sec: 9223372036}\n  depth: 100\n  durability: 2\n  history:
        1\n  lifespan: {nsec: 854775807, sec: 9223372036}\n  liveliness: 1\n  liveliness_lease_duration:
        {nsec: 854775807, sec: 9223372036}\n  reliability: 1"
      serialization_format: cdr
      type: sensor_msgs/msg/CompressedImage
      type_description_hash: 
        RIHS01_15640771531571185e2efc8a100baf923961a4d15d5569652e6cb6691e8e371a
  version: 8
