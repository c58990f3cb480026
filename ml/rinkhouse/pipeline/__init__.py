"""The step registry, and the build, promote and rollback workflows."""
