/* A USB webcam for LD_PRELOAD, so that OpenCV's own V4L2 code has something to open as /dev/video0.
   Like a Logitech C270 it gives 720p at 30 frames a second only as MJPG, and at 10 otherwise.
   Its frames are the files 0.jpg to 9.jpg in the folder $WEBCAM_FRAMES, in turn. An empty file is an empty buffer. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <linux/videodev2.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { BUFFERS = 4, BUFFER_BYTES = 1 << 21, FRAMES = 10 };

static int device = -1;
static ino_t device_inode;
static struct v4l2_pix_format format;
static unsigned rate, sent;
static double due;

static int open_device(void) {
  struct stat about;
  device = memfd_create("webcam", 0);
  if (ftruncate(device, BUFFERS * BUFFER_BYTES) || fstat(device, &about)) return -1;
  device_inode = about.st_ino;
  format = (struct v4l2_pix_format){.width = 640, .height = 480, .pixelformat = V4L2_PIX_FMT_YUYV};
  rate = 30;
  sent = 0;
  return device;
}

static int is_device(int fd) {
  struct stat about;
  return fd == device && !fstat(fd, &about) && about.st_ino == device_inode;
}

static void send_frame(struct v4l2_buffer *buffer) {
  static char frame[BUFFER_BYTES];
  char path[4096];
  struct timespec clock;
  clock_gettime(CLOCK_MONOTONIC, &clock);
  double now = clock.tv_sec + clock.tv_nsec / 1e9;
  due = (due < now - 0.1 ? now : due) + 1.0 / rate;
  if (due > now) usleep((due - now) * 1e6);
  snprintf(path, sizeof path, "%s/%u.jpg", getenv("WEBCAM_FRAMES"), sent % FRAMES);
  FILE *file = fopen(path, "rb");
  buffer->index = sent++ % BUFFERS;
  buffer->length = BUFFER_BYTES;
  buffer->bytesused = pwrite(device, frame, fread(frame, 1, sizeof frame, file), buffer->index * BUFFER_BYTES);
  fclose(file);
}

static int answer(unsigned request, void *data) {
  struct v4l2_capability *capability = data;
  struct v4l2_pix_format *wanted = &((struct v4l2_format *)data)->fmt.pix;
  struct v4l2_fract *interval = &((struct v4l2_streamparm *)data)->parm.capture.timeperframe;
  struct v4l2_buffer *buffer = data;
  unsigned fastest = format.pixelformat == V4L2_PIX_FMT_MJPEG || format.width <= 640 ? 30 : 10;
  switch (request) {
    case VIDIOC_QUERYCAP:
      capability->capabilities = capability->device_caps = V4L2_CAP_VIDEO_CAPTURE | V4L2_CAP_STREAMING;
      return 0;
    case VIDIOC_S_FMT:
      if (wanted->pixelformat != V4L2_PIX_FMT_MJPEG) wanted->pixelformat = V4L2_PIX_FMT_YUYV;
      format = *wanted;
      return 0;
    case VIDIOC_G_FMT:
      *wanted = format;
      return 0;
    case VIDIOC_S_PARM:
      rate = interval->denominator < fastest ? interval->denominator : fastest;
      /* fall through */
    case VIDIOC_G_PARM:
      *interval = (struct v4l2_fract){1, rate};
      return 0;
    case VIDIOC_QUERYBUF:
      buffer->length = BUFFER_BYTES;
      buffer->m.offset = buffer->index * BUFFER_BYTES;
      return 0;
    case VIDIOC_DQBUF:
      send_frame(buffer);
      return 0;
    case VIDIOC_REQBUFS:
    case VIDIOC_QBUF:
    case VIDIOC_STREAMON:
    case VIDIOC_STREAMOFF:
      return 0;
  }
  errno = EINVAL;
  return -1;
}

int ioctl(int fd, unsigned long request, void *data) {
  int (*real)(int, unsigned long, void *) = dlsym(RTLD_NEXT, "ioctl");
  return is_device(fd) ? answer(request, data) : real(fd, request, data);
}

int open(const char *path, int flags, ...) {
  va_list rest;
  va_start(rest, flags);
  int mode = va_arg(rest, int);
  va_end(rest);
  return strcmp(path, "/dev/video0") ? openat(AT_FDCWD, path, flags, mode) : open_device();
}

int open64(const char *path, int flags, ...) __attribute__((alias("open")));
