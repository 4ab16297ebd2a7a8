// The files that Clang sees.
#pragma once

#include "hetcheck/Frontend/Compilation.h"
#include "hetcheck/Frontend/Inputs.h"

#include <llvm/Support/VirtualFileSystem.h>

namespace hetcheck {

/// Holds the embedded headers to begin with.
llvm::IntrusiveRefCntPtr<llvm::vfs::InMemoryFileSystem> makeMemoryFiles();

/// `memory` over the disk, which is decoded by readText, is translated from nvcc's dialect for CUDA
/// and HIP, and lacks the command's hidden folders. Each use of the disk is added to `inputs`, if
/// given.
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>
makeFileSystem(const Compilation &command, llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> memory,
               Inputs *inputs);

} // namespace hetcheck
