# The targets, for a build tree and for an installed package alike.

# The files as cargo names them, and what Rust's standard library needs beside a static one.
if(WIN32 AND NOT MINGW)
  set(pick3d_static_file pick3d_c.lib)
  set(pick3d_shared_file pick3d_c.dll)
  set(pick3d_import_file pick3d_c.dll.lib)
elseif(WIN32)
  set(pick3d_static_file libpick3d_c.a)
  set(pick3d_shared_file pick3d_c.dll)
  set(pick3d_import_file libpick3d_c.dll.a)
else()
  set(pick3d_static_file libpick3d_c.a)
  set(pick3d_shared_file libpick3d_c${CMAKE_SHARED_LIBRARY_SUFFIX})
  set(pick3d_import_file ${pick3d_shared_file})
endif()
if(WIN32)
  set(pick3d_system_libraries kernel32 ntdll userenv ws2_32 dbghelp)
else()
  set(pick3d_system_libraries pthread m ${CMAKE_DL_LIBS})
endif()

# Any further argument, such as GLOBAL, goes to add_library.
function(pick3d_add_targets include_folder library_folder dll_folder)
  set(rpath "")
  add_library(pick3d::static STATIC IMPORTED ${ARGN})
  set_target_properties(pick3d::static PROPERTIES
    IMPORTED_LOCATION "${library_folder}/${pick3d_static_file}"
    INTERFACE_INCLUDE_DIRECTORIES "${include_folder}"
    INTERFACE_LINK_LIBRARIES "${pick3d_system_libraries}")

  add_library(pick3d::shared SHARED IMPORTED ${ARGN})
  set_target_properties(pick3d::shared PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "${include_folder}")
  if(WIN32)
    set_target_properties(pick3d::shared PROPERTIES
      IMPORTED_LOCATION "${dll_folder}/${pick3d_shared_file}"
      IMPORTED_IMPLIB "${library_folder}/${pick3d_import_file}")
  else()
    if(APPLE)
      set(rpath @rpath/)
    endif()
    set_target_properties(pick3d::shared PROPERTIES
      IMPORTED_LOCATION "${library_folder}/${pick3d_shared_file}"
      IMPORTED_SONAME "${rpath}${pick3d_shared_file}")
  endif()

  add_library(pick3d::pick3d INTERFACE IMPORTED ${ARGN})
  if(BUILD_SHARED_LIBS)
    target_link_libraries(pick3d::pick3d INTERFACE pick3d::shared)
  else()
    target_link_libraries(pick3d::pick3d INTERFACE pick3d::static)
  endif()
endfunction()
