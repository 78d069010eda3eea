"""Robots, vehicles and creatures, modelled for show. `virtual.toys` has the plain ones that are measured."""
