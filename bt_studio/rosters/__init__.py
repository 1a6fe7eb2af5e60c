"""Maps of personalities, and the rosters that are chosen from them. A map is a run like any other."""
