#pragma once
#include <memory>

struct Engine {
  virtual ~Engine() = default;
  virtual void start() = 0;
  virtual void finish() = 0;
  virtual int result() const = 0;
};

std::unique_ptr<Engine> makeEngine();
