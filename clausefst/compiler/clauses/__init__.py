"""The clause layer: tables and requirements, as one machine."""
