hetcheck_library(Driver USES hetcheckFrontend hetcheckRepair hetcheckApis hetcheckChecks)
target_compile_definitions(hetcheckDriver PRIVATE HETCHECK_VERSION="${PROJECT_VERSION}")
hetcheck_embed(hetcheckDriver embeddedPages ${PROJECT_SOURCE_DIR}/docs checks/*.md statuses.md)
target_link_libraries(hetcheckDriver PRIVATE hetcheckLaunch)
