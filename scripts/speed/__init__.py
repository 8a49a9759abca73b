"""The parts of speed_report.py: running the suites, reading their results, and writing them up."""
