# yaml-language-server: $schema=../../../schemas/log-rules.schema.json
# The charm's own code, and the values and files that it is given.
shared:
  - &newer
    title: Look for a newer revision of the charm, or report the traceback to its maintainers
    commands: ['juju info {charm}']
rules:
  - id: program-missing
    when: { log: ': (command )?not found$|executable file not found|(exit status|exit code):? 127\b' }
    cause: A program that the charm runs is not installed.
    retry: useless
    examples:
      - log: '/bin/sh: 1: keytool: not found'
  - id: file-permission
    when:
      {
        log: 'PermissionError|\[Errno 13\]|(open|mkdir|create|stat|write|exec|directory|file) .{1,200}permission denied|has (invalid permissions|wrong ownership)',
      }
    cause: A program lacks permission for a file or directory.
    usually: a volume or file that belongs to another user than the one that the workload runs as
    advice:
      - title: Compare the owner and mode of that path with the user that needs it
    retry: useless
    examples:
      - log: "PermissionError: [Errno 13] Permission denied: '/var/lib/app/data'"
  - id: invalid-rules
    when: { log: 'invalid (alert|recording) rule|error (validating|loading) .{0,100}rule|loading groups failed' }
    weight: grave
    follow: data
    cause: A file of alert rules is invalid, so none of its alerts is loaded.
    examples:
      - log: 'Invalid alert rule file: error validating /tmp/rules.yaml: groupname: "a" is repeated in the same file'
  - id: not-json
    when: { log: 'JSONDecodeError|invalid character .{1,20} looking for|unexpected end of JSON' }
    follow: data
    cause: What it read is not valid JSON.
    examples:
      - log: 'json.decoder.JSONDecodeError: Expecting value: line 1 column 1 (char 0)'
  - id: not-yaml
    when:
      {
        log: 'yaml\.(scanner|parser|constructor|composer)\.\w+Error|yaml: (line \d+|unmarshal errors)|mapping values are not allowed',
      }
    follow: data
    cause: What it read is not valid YAML.
    retry: useless
    examples:
      - log: 'yaml.scanner.ScannerError: mapping values are not allowed here'
  - id: not-base64
    when: { log: 'binascii\.Error|illegal base64|incorrect padding' }
    follow: data
    cause: A value that must be base64 is not.
    retry: useless
    examples:
      - log: 'binascii.Error: Incorrect padding'
  - id: invalid-value
    when:
      {
        log: 'ValidationError|validation errors? for|\bValueError: |Address(Value|Format)Error|InvalidConfig|Config\w{0,20}InvalidError',
      }
    follow: data
    cause: The charm rejects a value that it was given.
    retry: useless
    examples:
      - log: 'pydantic_core._pydantic_core.ValidationError: 1 validation error for CharmConfig'
  - id: key-missing
    when: { log: '\bKeyError\b|jinja2\.exceptions\.UndefinedError' }
    follow: data
    cause: The charm reads a key that is not there, and does not allow for that.
    advice:
      - *newer
    examples:
      - log: "KeyError: 'service'"
  - id: value-missing
    when: { log: '\b(AttributeError|TypeError)\b.{0,200}\bNone(Type)?\b|\bIndexError\b|\bStopIteration\b' }
    follow: data
    cause: The charm uses a value that it does not have, and does not allow for that.
    advice:
      - *newer
    examples:
      - log: "AttributeError: 'NoneType' object has no attribute 'data'"
  - id: charm-bug
    when:
      {
        log: '^(AttributeError|TypeError|UnboundLocalError|NameError|SyntaxError|RecursionError|ZeroDivisionError|Unicode\w+Error)\b',
      }
    follow: data
    cause: The charm's code has a bug, or does not fit the version of Python or of a library that it runs with.
    advice:
      - *newer
    retry: useless
    examples:
      - log: "TypeError: load() missing 1 required positional argument: 'Loader'"
