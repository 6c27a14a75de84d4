@echo off
rem Double-click this file on Windows to open deckbuilder.
rem It finds a Python, or gets one through uv, and runs shared\launch.py with it.
rem Paths stay in quotes and out of bracketed blocks, since they may hold spaces, brackets or ampersands.
setlocal DisableDelayedExpansion
title deckbuilder
set "script=%~dp0shared\launch.py"
set "folder=%LOCALAPPDATA%\deckbuilder-program"
rem Python 3.14 has every wheel on every machine.
set "uv_python=3.14"
rem Windows unpacks only this file when it is opened inside a ZIP file.
if not exist "%script%" goto not_unpacked

rem The Microsoft Store's stub fails the check, and opens the Store only when it is given no arguments.
set "PYTHON_MANAGER_AUTOMATIC_INSTALL=false"
set "python="
for %%P in ("py.exe -3.14" "py.exe -3.13" "py.exe -3.12" "py.exe -3.11" "py.exe -3.15" "python.exe") do call :try %%P
if defined python goto launch

set "UV_PYTHON_INSTALL_DIR=%folder%\python"
set "UV_PYTHON_PREFERENCE=only-managed"
set "UV_NO_CONFIG=1"
rem A school's network may sign pages with its own certificate, which only Windows knows.
set "UV_SYSTEM_CERTS=1"
set "uv=uv.exe"
uv.exe --version >nul 2>&1
if not "%errorlevel%"=="0" set "uv=%folder%\uv.exe"
set python="%uv%" run --no-project --offline --python %uv_python% python
%python% -I "%script%" --check >nul 2>&1
if "%errorlevel%"=="0" goto launch

echo Python %uv_python% ...
"%uv%" --version >nul 2>&1
if not "%errorlevel%"=="0" call :download_uv
"%uv%" --version >nul 2>&1
if not "%errorlevel%"=="0" goto no_python
"%uv%" python install --no-bin --no-registry %uv_python%
if not "%errorlevel%"=="0" goto no_python

:launch
%python% -I -X utf8 "%script%" "%folder%"
if not "%errorlevel%"=="0" goto failed
exit /b 0

:try
if defined python exit /b
%~1 -I "%script%" --check >nul 2>&1
if "%errorlevel%"=="0" set "python=%~1"
exit /b

:download_uv
set "machine=x86_64"
if "%PROCESSOR_ARCHITECTURE%"=="ARM64" set "machine=aarch64"
if not defined UV_INSTALLER_GITHUB_BASE_URL set "UV_INSTALLER_GITHUB_BASE_URL=https://github.com"
rem It is moved into place only when whole. Windows' curl and tar may garble accents, so they get no path.
mkdir "%folder%\partial" 2>nul
pushd "%folder%\partial" || exit /b
curl.exe -fL# -o uv.zip "%UV_INSTALLER_GITHUB_BASE_URL%/astral-sh/uv/releases/latest/download/uv-%machine%-pc-windows-msvc.zip"
if "%errorlevel%"=="0" "%SystemRoot%\System32\tar.exe" -xf uv.zip
if "%errorlevel%"=="0" move /y uv.exe .. >nul
popd
rmdir /s /q "%folder%\partial"
exit /b

:not_unpacked
echo This file needs the rest of deckbuilder, which may still be inside the ZIP file.
echo Right-click the ZIP file and choose Extract All. Then double-click this file in the new start folder.
goto failed

:no_python
echo.
echo Python could not be downloaded. Check that this computer is on the internet, and double-click again.
echo Or install Python %uv_python% from https://www.python.org first.

:failed
echo.
pause
exit /b 1
