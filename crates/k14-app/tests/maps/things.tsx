<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="things" tilewidth="32" tileheight="16" tilecount="1" columns="0" objectalignment="center">
 <tileoffset x="0" y="-8"/>
 <tile id="0" type="laser">
  <properties>
   <property name="on_for" type="float" value="2"/>
   <property name="on" type="bool" value="false"/>
  </properties>
  <image width="32" height="16" source="t.png"/>
 </tile>
</tileset>
