"""An arm's shape: its joints, its URDF, and where its tool and body are."""
