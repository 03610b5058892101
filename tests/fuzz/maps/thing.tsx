<?xml version="1.0" encoding="windows-1252"?>
<tileset name="c" tilewidth="8" tileheight="8"><image source="a.png"/></tileset>
