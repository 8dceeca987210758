# The lessons, in the order of the list. To add one, put its file in this folder and name it here.
format: 1
lessons:
  - fields.yaml
  - templates.yaml
  - paths.yaml
  - forward-backward.yaml
  - viterbi.yaml
  - likelihood.yaml
  - optimisers.yaml
  - penalties.yaml
  - relatives.yaml
  - networks.yaml
