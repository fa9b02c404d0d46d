"""From a request to a result: guards, admission, calls and the journal."""
