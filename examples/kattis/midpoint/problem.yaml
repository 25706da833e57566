# Read two different points. Print any point that is equally far from both, with coordinates of at most 1000.
name: Midpoint
license: cc0
validation: custom
validator_flags: float_tolerance 1e-6
limits:
  time_limit: 0.5
  memory: 256
