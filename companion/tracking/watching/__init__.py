"""Runs the trackers beside the app, on threads and in a process of their own, so that it never waits."""
