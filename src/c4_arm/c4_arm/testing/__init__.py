"""The tests that every driver must pass, for its author to run. Only this folder needs pytest."""

import pytest

pytest.register_assert_rewrite("c4_arm.testing.contract")
