@echo off
rem Double-click this file to start Earpiece.
setlocal
title Earpiece
pushd "%~dp0"
if not exist run.py goto packed

rem Each Python is asked its version. Windows has a python.exe of its own, which only advertises the Store, and fails.
set "python=py -3"
call %python% -c "import sys; assert sys.hexversion >= 0x030B0000" >nul 2>nul
if "%errorlevel%"=="0" goto play
set "python=python"
call %python% -c "import sys; assert sys.hexversion >= 0x030B0000" >nul 2>nul
if "%errorlevel%"=="0" goto play

echo Earpiece needs Python 3.11 or newer, which is free. Get it from
echo.
echo     https://www.python.org/downloads/
echo.
echo Install it, then double-click this file again.
goto failed

:packed
echo This file needs the rest of Earpiece beside it. If it is in a zip, right-click the zip and choose Extract All.
goto failed

:play
call %python% run.py %*
if "%errorlevel%"=="0" exit /b 0

:failed
rem Or the window would close before anyone had read it.
pause
exit /b 1
