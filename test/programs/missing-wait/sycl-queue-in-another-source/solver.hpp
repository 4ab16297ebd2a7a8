#pragma once

float *makeField(int cells);
void relax(float *field, int cells);
void drain();
