# Compiled as it stands, since it is mostly generators and Python's own containers.
