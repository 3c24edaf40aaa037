"""Before the fieldwork: simulation, power and registration."""
