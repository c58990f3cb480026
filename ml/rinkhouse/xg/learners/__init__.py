"""The learner protocol and its implementations."""
