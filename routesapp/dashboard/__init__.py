"""The canvas at /system/."""
