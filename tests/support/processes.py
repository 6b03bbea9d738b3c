"""What state another process is in."""

import psutil


def status(process):
    try:
        return process.status()
    except psutil.NoSuchProcess:
        return psutil.STATUS_ZOMBIE


def has_ended(process):
    return status(process) == psutil.STATUS_ZOMBIE


def is_computing(process):
    return status(process) not in (psutil.STATUS_SLEEPING, psutil.STATUS_ZOMBIE)
