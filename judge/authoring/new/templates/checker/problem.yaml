problem_format_version: 2025-09
type: pass-fail
name: Find a Largest
uuid: "{uuid}"
limits:
  time_limit: 2 # seconds
  memory: 256 # MiB
  output: 64 # MiB
