"""The manners that every c4 node shares: QoS, parameters, diagnostics, journals and a clean exit."""
