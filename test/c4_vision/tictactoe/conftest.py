"""OpenGL is chosen before any test imports MuJoCo."""

from c4_sim.rendering import opengl

opengl.choose()
