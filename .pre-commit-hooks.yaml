# A verdict is about the whole project, so the hooks take no file names. They always run, since
# pre-commit's filters never match a deleted file.

- id: samedev
  name: samedev
  description: Builds samedev, and checks that each op checks its tensors' devices
  entry: samedev check
  language: python
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0

- id: samedev-system
  name: samedev
  description: The same, with the samedev that is on PATH
  entry: samedev check
  language: system
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0
