"""Runs a command with some system calls forbidden, as a container does: forbid.py CALL,CALL... COMMAND..."""
import errno
import os
import sys

import seccomp

profile = seccomp.SyscallFilter(seccomp.ALLOW)
for call in sys.argv[1].split(","):
    profile.add_rule(seccomp.ERRNO(errno.EPERM), call)
profile.load()
os.execv(sys.argv[2], sys.argv[2:])
