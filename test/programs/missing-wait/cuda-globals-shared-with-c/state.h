#ifdef __cplusplus
extern "C" {
#endif
extern float *samples;
extern int sampleCount;
void openDevice(void);
void startFilter(void);
void waitForFilter(void);
#ifdef __cplusplus
}
#endif
