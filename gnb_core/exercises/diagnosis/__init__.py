"""Why a function fails its check. `diagnose.py` asks the other modules, and joins their words.

| Module        | Reads               | Says                                          |
|---------------|---------------------|-----------------------------------------------|
| `errors`      | Python's error      | What it means, with `error_words`             |
| `differences` | The answers         | How they differ from the right ones           |
| `one_change`  | Changed copies      | A small change that passes, with `rewrites`   |
| `slips`       | The code            | What looks wrong, if no small change passes   |
| `steps`       | Each part's values  | The step to take next, if none passes         |
"""
