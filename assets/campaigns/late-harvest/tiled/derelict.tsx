<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="derelict" tilewidth="64" tileheight="64" tilecount="40" columns="8" backgroundcolor="#1a2230">
 <image source="derelict.png" width="512" height="320" />
 <tile id="0" type="deck" />
 <tile id="1" type="deck" />
 <tile id="2" type="deck" />
 <tile id="3" type="deck" />
 <tile id="8" type="door" />
 <tile id="9" type="door" />
 <tile id="10" type="bulkhead" />
 <tile id="11" type="bulkhead" />
 <tile id="12" type="deploy">
  <properties>
   <property name="facing" propertytype="facing" value="north" />
  </properties>
 </tile>
 <tile id="13" type="deploy">
  <properties>
   <property name="facing" propertytype="facing" value="east" />
  </properties>
 </tile>
 <tile id="14" type="deploy">
  <properties>
   <property name="facing" propertytype="facing" value="south" />
  </properties>
 </tile>
 <tile id="15" type="deploy">
  <properties>
   <property name="facing" propertytype="facing" value="west" />
  </properties>
 </tile>
 <tile id="16" type="entry" />
 <tile id="17" type="reserve" />
 <tile id="18" type="target" />
 <tile id="19" type="duct" />
 <tile id="20" type="probe" />
 <tile id="21" type="exit" />
 <tile id="22" type="garrison" />
 <tile id="23" type="crate">
  <properties>
   <property name="colour" propertytype="colour" value="red" />
  </properties>
 </tile>
 <tile id="24" type="crate">
  <properties>
   <property name="colour" propertytype="colour" value="green" />
  </properties>
 </tile>
 <tile id="25" type="crate">
  <properties>
   <property name="colour" propertytype="colour" value="blue" />
  </properties>
 </tile>
 <tile id="26" type="exit">
  <properties>
   <property name="colour" propertytype="colour" value="red" />
  </properties>
 </tile>
 <tile id="27" type="exit">
  <properties>
   <property name="colour" propertytype="colour" value="blue" />
  </properties>
 </tile>
 <tile id="28" type="crate">
  <properties>
   <property name="vault" type="int" value="3" />
  </properties>
 </tile>
 <tile id="29" type="door">
  <properties>
   <property name="locked" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="30" type="door">
  <properties>
   <property name="locked" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="31" type="console" />
 <tile id="32" type="objective" />
 <tile id="33" type="trigger" />
 <tile id="34" type="raider_start" />
</tileset>
