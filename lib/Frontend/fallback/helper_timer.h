// Stands in for the stopwatch of NVIDIA's samples.
#pragma once

class StopWatchInterface {
public:
  void start(), stop(), reset();
  float getTime(), getAverageTime();
};

bool sdkCreateTimer(StopWatchInterface **), sdkDeleteTimer(StopWatchInterface **);
bool sdkStartTimer(StopWatchInterface **), sdkStopTimer(StopWatchInterface **);
bool sdkResetTimer(StopWatchInterface **);
float sdkGetTimerValue(StopWatchInterface **), sdkGetAverageTimerValue(StopWatchInterface **);
