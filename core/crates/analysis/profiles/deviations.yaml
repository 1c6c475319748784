# Where the built-in profiles differ from the published files, and why.
# Each pattern matches the start of a line that scripts/check-profiles would otherwise print.

- why: Files of these versions still use the names of 1.0, which are read with a `renamed-type` warning.
  facts:
    - '1\.[123] node_types/tosca.nodes.ObjectStorage: ours defined'
    - '1\.[23] node_types/tosca.nodes.BlockStorage: ours defined'

- why: The published file names a type that it does not define.
  facts:
    - '1\.2 node_types/tosca.nodes.Compute/requirements/local_storage/node:'

- why: TOSCA 2.0 has no `scalar-unit` types and no `range`.
  facts:
    - '2\.0 data_types/(Size|Frequency|Time|Bitrate|Range): ours defined'
    - '2\.0 .*/type: ours (Size, theirs scalar-unit.size|Frequency, theirs scalar-unit.frequency)$'
    - '2\.0 data_types/PortSpec/properties/(source|target)_range/'

- why: The published files are in the grammar of 1.3, where a requirement occurs once unless it says otherwise.
  facts:
    - '2\.0 .*/requirements/\w+/occurrences: ours \[.1., .1.\], theirs None'

- why: These restrict nothing, and TOSCA 2.0 has no key for the second.
  facts:
    - '2\.0 node_types/Abstract.Compute/capabilities/host/valid_source_types: ours None, theirs \[\]'
    - '2\.0 node_types/LoadBalancer/capabilities/client/occurrences: ours None'

- why: Each of ETSI's versions is laid over the one before, so a type that it dropped, or has no file for here, stays.
  facts:
    - 'etsi-[\d.]+ \w+/tosca\.\w+\.nfv\.\w+: ours defined'

- why: Alien4Cloud's types are laid over the normative ones, so those that it lacks stay.
  facts:
    - 'alien4cloud \w+/[\w.]+: ours defined'

- why: Alien4Cloud names an interface by its type, and takes the short name for that. We do the reverse.
  facts:
    - 'alien4cloud \w+/tosca\.\w+\.Root/interfaces/[\w.]+: '

- why: The two roots stay those of TOSCA 1.0, which has no `abstract`.
  facts:
    - 'alien4cloud \w+/tosca\.(nodes|policies)\.Root/abstract: '
