#!/bin/sh
# Makes the sounds of the tests, all but tone.ogg and tone.mp3, with sox, lame and vorbis-tools.
# Each is a sine at half volume: 440 Hz on the left, and 880 Hz on the right.
set -e
cd "$(dirname "$0")"
sine() { sox -D -r "$1" -n -c 2 -b 16 -t wav - synth "$2" sine 440 sine 880 vol 0.5 2>/dev/null; }

sine 22050 0.5 | lame --quiet --resample 22.05 -b 32 -m s - 22kHz-32kbps.mp3
sine 22050 0.2 >sine.wav
lame --quiet --resample 22.05 -b 96 -m s -p sine.wav 22kHz-96kbps.mp3
lame --quiet --resample 22.05 -b 160 -m s sine.wav 22kHz-160kbps.mp3
sine 48000 0.2 >sine.wav
lame --quiet --resample 48 -V 4 -m s sine.wav 48kHz.mp3
sine 8000 10 | oggenc -Q -q 0 --ignorelength --serial 1 --skeleton - -o skeleton.ogg
sine 8000 0.1 | oggenc -Q -q 0 --ignorelength --serial 2 --downmix - -o mono.ogg
rm sine.wav
