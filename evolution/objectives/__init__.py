"""What a run can optimise."""
