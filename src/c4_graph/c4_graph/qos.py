"""The named QoS profiles."""

from rclpy.qos import DurabilityPolicy, QoSProfile

# State: a late or restarted subscriber gets the newest message at once.
LATCHED = QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)

# Things that happen, none of which may be lost.
EVENTS = QoSProfile(depth=100)

# Pictures and measurements: only the newest matters. Reliable, because best effort loses a third of large images.
NEWEST = QoSProfile(depth=1)
