"""From camera frames to throws. Private: the commands and routes are the public surface."""

import os

# OpenCV reads these when it is first imported.
os.environ.setdefault("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS", "0")  # else a Windows webcam takes minutes to open
os.environ.setdefault("OPENCV_LOG_LEVEL", "SILENT")  # its messages would show a stream's password
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
