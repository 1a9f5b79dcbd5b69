# Builds pick3d for C and C++ with cargo. Link to pick3d::pick3d; see docs/c.md.
cmake_minimum_required(VERSION 3.20)

file(STRINGS Cargo.toml version REGEX "^version = " LIMIT_COUNT 1)
string(REGEX MATCH "[0-9.]+" version "${version}")
project(pick3d VERSION ${version} LANGUAGES C)

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" is_top_level)
option(PICK3D_INSTALL "Install the libraries, the headers and the package files" ${is_top_level})
set(PICK3D_CARGO_PROFILE release CACHE STRING "cargo's profile, whatever CMake's build type")
set(PICK3D_CARGO_TARGET "" CACHE STRING "Rust's name for the target, when cross-compiling")
set(PICK3D_CARGO_TARGET_DIR "${PROJECT_BINARY_DIR}/cargo" CACHE PATH "Where cargo builds")

find_program(PICK3D_CARGO cargo HINTS "$ENV{CARGO_HOME}/bin" "$ENV{HOME}/.cargo/bin" "$ENV{USERPROFILE}/.cargo/bin")
if(NOT PICK3D_CARGO)
  message(FATAL_ERROR "Building pick3d needs Rust's cargo. Install it, or use find_package with a built package.")
endif()
execute_process(COMMAND "${PICK3D_CARGO}" -vV OUTPUT_VARIABLE cargo_facts)
string(REPLACE arm64 aarch64 apple_architectures "${CMAKE_OSX_ARCHITECTURES}")
if(NOT PICK3D_CARGO_TARGET AND (CMAKE_CROSSCOMPILING
    OR (MINGW AND cargo_facts MATCHES "host: [^\n]*msvc")
    OR (APPLE AND NOT cargo_facts MATCHES "host: ${apple_architectures}")))
  message(FATAL_ERROR "cargo builds for another target than your compiler does. Set PICK3D_CARGO_TARGET to Rust's name for the target.")
endif()

set(crate "${PROJECT_SOURCE_DIR}/crates/pick3d-c")
string(REGEX REPLACE "^dev$" debug profile_folder "${PICK3D_CARGO_PROFILE}")
cmake_path(APPEND PICK3D_CARGO_TARGET_DIR ${PICK3D_CARGO_TARGET} ${profile_folder} OUTPUT_VARIABLE built)
include("${crate}/cmake/pick3dTargets.cmake")
pick3d_add_targets("${crate}/include" "${built}" "${built}" GLOBAL)

set(files ${pick3d_static_file} ${pick3d_shared_file} ${pick3d_import_file})
list(REMOVE_DUPLICATES files)
list(TRANSFORM files PREPEND "${built}/")

# It always runs, since only cargo knows whether anything has changed.
add_custom_target(pick3d_cargo ALL
  COMMAND "${PICK3D_CARGO}" build --locked --package pick3d-c --profile ${PICK3D_CARGO_PROFILE}
    --target-dir "${PICK3D_CARGO_TARGET_DIR}" "$<$<BOOL:${PICK3D_CARGO_TARGET}>:--target=${PICK3D_CARGO_TARGET}>"
  BYPRODUCTS ${files}
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  COMMAND_EXPAND_LISTS USES_TERMINAL VERBATIM)
add_dependencies(pick3d::static pick3d_cargo)
add_dependencies(pick3d::shared pick3d_cargo)

if(NOT PICK3D_INSTALL)
  return()
endif()

install(DIRECTORY "${crate}/include/" TYPE INCLUDE)
install(FILES "${built}/${pick3d_static_file}" "${built}/${pick3d_import_file}" TYPE LIB)
if(WIN32)
  install(FILES "${built}/${pick3d_shared_file}" TYPE BIN)
endif()
install(FILES LICENSE-APACHE LICENSE-MIT TYPE DOC)

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/pick3d")
configure_package_config_file("${crate}/cmake/pick3dConfig.cmake.in" pick3dConfig.cmake
  INSTALL_DESTINATION "${package_folder}"
  PATH_VARS CMAKE_INSTALL_INCLUDEDIR CMAKE_INSTALL_LIBDIR CMAKE_INSTALL_BINDIR)
write_basic_package_version_file(pick3dConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES "${PROJECT_BINARY_DIR}/pick3dConfig.cmake" "${PROJECT_BINARY_DIR}/pick3dConfigVersion.cmake"
  "${crate}/cmake/pick3dTargets.cmake" DESTINATION "${package_folder}")

# Relative to the .pc file, so that the package can be unpacked anywhere.
file(RELATIVE_PATH pc_includedir "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
list(JOIN pick3d_system_libraries " -l" pc_libraries)
configure_file("${crate}/cmake/pick3d.pc.in" pick3d.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/pick3d.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
