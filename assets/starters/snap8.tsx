<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="snap8" tilewidth="8" tileheight="8" tilecount="60" columns="12">
 <image source="snap8.png" width="96" height="40"/>
 <tile id="0" type="solid"/>
 <tile id="1" type="solid"/>
 <tile id="2" type="solid"/>
 <tile id="3" type="solid"/>
 <tile id="4" type="solid"/>
 <tile id="5" type="one-way platform"/>
 <tile id="6" type="start"/>
 <tile id="7" type="goal"/>
 <tile id="8" type="coin"/>
 <tile id="9" type="floor spikes"/>
 <tile id="10" type="ceiling spikes"/>
 <tile id="11" type="left spikes"/>
 <tile id="12" type="solid"/>
 <tile id="13" type="solid"/>
 <tile id="14" type="solid"/>
 <tile id="15" type="solid"/>
 <tile id="16" type="right spikes"/>
 <tile id="17" type="spring">
  <properties>
   <property name="speed" value=""/>
  </properties>
 </tile>
 <tile id="18" type="crumbling block"/>
 <tile id="19" type="ice"/>
 <tile id="20" type="key"/>
 <tile id="21" type="door"/>
 <tile id="22" type="checkpoint"/>
 <tile id="23" type="moving platform">
  <properties>
   <property name="speed" value=""/>
   <property name="direction" value=""/>
   <property name="phase" value=""/>
   <property name="path" type="object" value="0"/>
  </properties>
 </tile>
 <tile id="24" type="solid"/>
 <tile id="25" type="solid"/>
 <tile id="26" type="solid"/>
 <tile id="27" type="solid"/>
 <tile id="28" type="lift">
  <properties>
   <property name="speed" value=""/>
   <property name="direction" value=""/>
   <property name="phase" value=""/>
   <property name="path" type="object" value="0"/>
  </properties>
 </tile>
 <tile id="29" type="turn marker"/>
 <tile id="30" type="crate"/>
 <tile id="31" type="walker">
  <properties>
   <property name="speed" value=""/>
   <property name="direction" value=""/>
   <property name="phase" value=""/>
  </properties>
 </tile>
 <tile id="32" type="saw">
  <properties>
   <property name="speed" value=""/>
   <property name="direction" value=""/>
   <property name="phase" value=""/>
   <property name="path" type="object" value="0"/>
  </properties>
 </tile>
 <tile id="33" type="left turret">
  <properties>
   <property name="speed" value=""/>
   <property name="ticks" value=""/>
   <property name="direction" value=""/>
   <property name="phase" value=""/>
  </properties>
 </tile>
 <tile id="34" type="right turret">
  <properties>
   <property name="speed" value=""/>
   <property name="ticks" value=""/>
   <property name="direction" value=""/>
   <property name="phase" value=""/>
  </properties>
 </tile>
 <tile id="35" type="ball">
  <properties>
   <property name="speed" value=""/>
   <property name="direction" value=""/>
   <property name="phase" value=""/>
  </properties>
 </tile>
 <tile id="36" type="solid"/>
 <tile id="37" type="solid"/>
 <tile id="38" type="solid"/>
 <tile id="39" type="solid"/>
 <tile id="40" type="beam">
  <properties>
   <property name="ticks" value=""/>
   <property name="direction" value=""/>
   <property name="phase" value=""/>
  </properties>
 </tile>
 <tile id="41" type="left conveyor">
  <properties>
   <property name="speed" value=""/>
  </properties>
 </tile>
 <tile id="42" type="right conveyor">
  <properties>
   <property name="speed" value=""/>
  </properties>
 </tile>
 <tile id="43" type="sign">
  <properties>
   <property name="text" value=""/>
  </properties>
 </tile>
 <tile id="44" type="ladder"/>
 <tile id="45" type="water"/>
 <tile id="46" type="right ramp"/>
 <tile id="47" type="left ramp"/>
 <tile id="48" type="right ramp"/>
 <tile id="49" type="right ramp"/>
 <tile id="50" type="left ramp"/>
 <tile id="51" type="left ramp"/>
 <tile id="52" type="switch">
  <properties>
   <property name="ticks" value=""/>
   <property name="channel" value=""/>
  </properties>
 </tile>
 <tile id="53" type="pressure plate">
  <properties>
   <property name="channel" value=""/>
  </properties>
 </tile>
 <tile id="54" type="red block">
  <properties>
   <property name="channel" value=""/>
  </properties>
 </tile>
 <tile id="55" type="blue block">
  <properties>
   <property name="channel" value=""/>
  </properties>
 </tile>
 <tile id="56" type="ability pickup">
  <properties>
   <property name="ability" value=""/>
  </properties>
 </tile>
 <tile id="57" type="breakable brick"/>
 <tile id="58" type="bat">
  <properties>
   <property name="speed" value=""/>
  </properties>
 </tile>
 <tile id="59" type="portal"/>
</tileset>
