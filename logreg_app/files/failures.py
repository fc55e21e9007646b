"""Why the system refused a file, in the user's language."""

import errno

from logreg_app.text import Text, msg

_CAUSES = {
    errno.ENOENT: msg("The file or its folder does not exist"),
    errno.EACCES: msg("Permission was denied, or another program has the file open"),
    errno.EROFS: msg("The disk is read-only"),
    errno.ENOSPC: msg("No space is left on the disk"),
    errno.EISDIR: msg("It is a folder"),
    errno.ENAMETOOLONG: msg("The name is too long"),
}


def cause_of(error: OSError) -> Text | str:
    """Without a full stop. A rare cause stays in the system's own words."""
    return _CAUSES.get(error.errno or 0) or error.strerror or str(error)
